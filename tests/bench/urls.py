from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

from bloodink_site import urls as bloodink_site_urls


@login_required
def bare(request):
    return HttpResponse(request.user.name)


urlpatterns = [path("bare/", bare), *bloodink_site_urls.urlpatterns]
